package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** Delivers a native stream to an outside system. */
@Group(Api.GROUP)
@Version(Api.VERSION)
@Categories(Api.CATEGORY)
@JsonClassDescription("Delivers a native stream to an outside system.")
public class SinkWriter extends CustomResource<SinkWriterSpec, MemberStatus> implements Namespaced {
    private static final long serialVersionUID = 1L;
}

package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** A continuous INSERT from streams into a stream. */
@Group(Api.GROUP)
@Version(Api.VERSION)
@Categories(Api.CATEGORY)
@JsonClassDescription("A continuous INSERT from streams into a stream.")
public class Pump extends CustomResource<PumpSpec, MemberStatus> implements Namespaced {
    private static final long serialVersionUID = 1L;
}

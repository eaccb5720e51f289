package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** The pod and the volume in which pumps run. */
@Group(Api.GROUP)
@Version(Api.VERSION)
@Categories(Api.CATEGORY)
@JsonClassDescription("The pod and the volume in which pumps run.")
public class PumpRuntime extends CustomResource<PumpRuntimeSpec, RuntimeStatus> implements Namespaced {
    private static final long serialVersionUID = 1L;
}

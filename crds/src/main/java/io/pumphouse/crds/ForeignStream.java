package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** Typed rows in an outside system or, with no server, in memory between pumps. */
@Group(Api.GROUP)
@Version(Api.VERSION)
@Categories(Api.CATEGORY)
@JsonClassDescription("Typed rows in an outside system or, with no server, in memory between pumps.")
public class ForeignStream extends CustomResource<ForeignStreamSpec, DefinitionStatus> implements Namespaced {
    private static final long serialVersionUID = 1L;
}

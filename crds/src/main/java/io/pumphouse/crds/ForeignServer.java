package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** Where an outside system is, and how to log in. */
@Group(Api.GROUP)
@Version(Api.VERSION)
@Categories(Api.CATEGORY)
@JsonClassDescription("Where an outside system is, and how to log in.")
public class ForeignServer extends CustomResource<ForeignServerSpec, DefinitionStatus> implements Namespaced {
    private static final long serialVersionUID = 1L;
}

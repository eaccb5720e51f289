package io.pumphouse.importer.manifest;

import io.pumphouse.importer.ddl.Database;
import io.pumphouse.importer.ddl.Header;
import io.pumphouse.importer.query.Addresses;
import io.pumphouse.importer.script.Notes;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.catalog.Catalog;
import java.util.List;
import java.util.Set;

/** What the makers of resources share. */
public record Context(
        Database database, Addresses addresses, Catalog catalog, Notes notes, SecretMask mask, List<Resource> output) {
    /** A resource with its object's comments and description. The caller adds it to the output. */
    Resource resource(String kind, QualifiedName name, Header header) {
        Resource resource = new Resource(kind, name, header.place());
        resource.comments.addAll(header.comments());
        return resource.with("description", header.description());
    }

    void share(Resource resource, Set<String> users) {
        resource.with(
                "sharedWith",
                users.stream()
                        .filter(namespace -> !namespace.equals(resource.name.namespace()))
                        .sorted()
                        .toList());
    }

    Secrets secrets() {
        return new Secrets(addresses, notes, output::add);
    }

    String namespace(Header header) {
        return addresses.namespace(header.key().schema());
    }
}

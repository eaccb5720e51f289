package io.pumphouse.importer.ddl;

/**
 * An object's name as the old system stored it.
 *
 * @param schema empty for an object in no schema
 */
public record Key(String schema, String name) {
    @Override
    public String toString() {
        return schema.isEmpty() ? name : schema + "." + name;
    }
}

package io.pumphouse.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Checks the value of {@code -n}, which becomes part of paths and URLs. */
final class NamespaceName implements ITypeConverter<String> {
    @Override
    public String convert(String name) {
        if (!name.matches("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?")) {
            throw new TypeConversionException("a namespace is up to 63 lower-case letters, digits and -");
        }
        return name;
    }
}

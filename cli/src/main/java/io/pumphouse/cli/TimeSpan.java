package io.pumphouse.cli;

import io.pumphouse.model.option.OptionText;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a duration as manifests spell it. */
final class TimeSpan implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
        if (!text.matches("\\d{1,9}[a-z]+")) {
            throw notATime();
        }
        try {
            return OptionText.duration(text);
        } catch (IllegalArgumentException e) {
            throw notATime();
        }
    }

    private static TypeConversionException notATime() {
        return new TypeConversionException("give a time such as 500ms, 30s or 5m");
    }
}

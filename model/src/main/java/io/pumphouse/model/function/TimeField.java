package io.pumphouse.model.function;

import io.pumphouse.model.type.TypeKind;

/** What EXTRACT takes from a time. Those from DOW on need a date, and MILLISECOND and MICROSECOND count the seconds in. */
public enum TimeField {
    EPOCH,
    MICROSECOND,
    MILLISECOND,
    SECOND,
    MINUTE,
    HOUR,
    DAY,
    MONTH,
    YEAR,
    DOW,
    ISODOW,
    DOY,
    WEEK,
    ISOYEAR,
    QUARTER;

    public boolean isPartOf(TypeKind kind) {
        return switch (kind) {
            case DATE, TIMESTAMP -> true;
            case TIME -> compareTo(HOUR) <= 0;
            case INTERVAL -> compareTo(DAY) <= 0;
            case INTERVAL_MONTHS -> this == MONTH || this == YEAR;
            default -> false;
        };
    }
}

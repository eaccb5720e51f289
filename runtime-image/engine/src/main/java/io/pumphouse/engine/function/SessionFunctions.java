package io.pumphouse.engine.function;

import static io.pumphouse.model.plan.TimeGrain.MICROS_PER_DAY;

import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.SqlFunction;

/** Functions that take no argument, and so need no brackets. */
public final class SessionFunctions {
    private SessionFunctions() {}

    @SqlFunction(
            names = "CURRENT_ROW_TIMESTAMP",
            description = "The clock, read again for each row. Rows that are replayed get a new time.",
            example = "CURRENT_ROW_TIMESTAMP >= CURRENT_TIMESTAMP => TRUE")
    @As(TypeKind.TIMESTAMP)
    public static long now(FunctionContext context) {
        return context.clock().getAsLong();
    }

    @SqlFunction(
            names = {"CURRENT_TIMESTAMP", "LOCALTIMESTAMP"},
            description = "When the pump last started. It stays the same while the pump runs.",
            example = "CURRENT_TIMESTAMP = LOCALTIMESTAMP => TRUE")
    @As(TypeKind.TIMESTAMP)
    public static long started(FunctionContext context) {
        return context.startMicros();
    }

    @SqlFunction(
            names = "CURRENT_DATE",
            description = "The date of that, in UTC.",
            example = "CURRENT_DATE = CAST(CURRENT_TIMESTAMP AS DATE) => TRUE")
    @As(TypeKind.DATE)
    public static long startDate(FunctionContext context) {
        return Math.floorDiv(context.startMicros(), MICROS_PER_DAY);
    }

    @SqlFunction(
            names = {"CURRENT_TIME", "LOCALTIME"},
            description = "The time of day of that, in UTC.",
            example = "CURRENT_TIME = CAST(CURRENT_TIMESTAMP AS TIME) => TRUE")
    @As(TypeKind.TIME)
    public static long startTime(FunctionContext context) {
        return Math.floorMod(context.startMicros(), MICROS_PER_DAY);
    }

    @SqlFunction(
            names = {"SYSTEM_USER", "CURRENT_USER", "SESSION_USER"},
            description = "Every pump runs as the same user.",
            example = "SYSTEM_USER => pumphouse")
    public static String user() {
        return "pumphouse";
    }

    @SqlFunction(
            names = "CURRENT_PATH",
            description = "Empty, since functions belong to no schema.",
            example = "CURRENT_PATH = '' => TRUE")
    public static String path() {
        return "";
    }
}

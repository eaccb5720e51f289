package io.pumphouse.engine.function;

import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.TimeText;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ordinary Java types that any function may take and give. */
public enum PlainType {
    BOOLEAN(Boolean.class),
    INTEGER(Integer.class),
    BIGINT(Long.class),
    DOUBLE(Double.class),
    VARCHAR(String.class),
    VARBINARY(byte[].class),
    TIMESTAMP(Instant.class),
    DATE(LocalDate.class),
    ARRAY(List.class);

    private final Class<?> javaType;

    PlainType(Class<?> javaType) {
        this.javaType = javaType;
    }

    public static PlainType of(SqlType type) {
        return valueOf(type.kind().name());
    }

    static Optional<PlainType> of(Type type) {
        if (type instanceof ParameterizedType list) {
            return Optional.of(ARRAY)
                    .filter(array ->
                            list.getRawType() == List.class && list.getActualTypeArguments()[0] == String.class);
        }
        return Stream.of(values())
                .filter(plain -> plain != ARRAY
                        && type instanceof Class<?> known
                        && MethodType.methodType(known).wrap().returnType() == plain.javaType)
                .findFirst();
    }

    SqlType sqlType() {
        return this == ARRAY ? SqlType.array(SqlType.VARCHAR) : widest(TypeKind.valueOf(name()));
    }

    static SqlType widest(TypeKind kind) {
        return switch (kind) {
            case VARCHAR, VARBINARY -> SqlType.of(kind, SqlType.UNBOUNDED);
            case TIME, TIMESTAMP -> SqlType.of(kind, SqlType.TIMESTAMP.precision());
            default -> SqlType.of(kind, 0);
        };
    }

    /** For a value that is not NULL. */
    public Object read(Vector vector, int row) {
        return switch (this) {
            case BOOLEAN -> ((LongVector) vector).values[row] != 0;
            case INTEGER -> (int) ((LongVector) vector).values[row];
            case BIGINT -> ((LongVector) vector).values[row];
            case DOUBLE -> ((DoubleVector) vector).values[row];
            case VARCHAR -> ((BytesVector) vector).text(row);
            case VARBINARY -> ((BytesVector) vector).bytes(row);
            case TIMESTAMP -> TimeText.instant(((LongVector) vector).values[row], SqlType.TIMESTAMP);
            case DATE -> LocalDate.ofEpochDay(((LongVector) vector).values[row]);
            case ARRAY -> texts((ListVector) vector, row);
        };
    }

    private static List<@Nullable String> texts(ListVector list, int row) {
        BytesVector elements = (BytesVector) list.children[0];
        List<@Nullable String> texts = new ArrayList<>();
        for (int entry = list.starts[row]; entry < list.starts[row] + list.lengths[row]; entry++) {
            texts.add(elements.nulls[entry] ? null : elements.text(entry));
        }
        return texts;
    }

    /** Puts a value in row 0, unless it is null, and tells whether it is. */
    public boolean store(@Nullable Object value, Vector out) {
        if (value == null) {
            return true;
        }
        switch (this) {
            case BOOLEAN -> ((LongVector) out).set(0, (Boolean) value ? 1 : 0);
            case INTEGER, BIGINT -> ((LongVector) out).set(0, ((Number) value).longValue());
            case DOUBLE -> ((DoubleVector) out).set(0, (Double) value);
            case VARCHAR -> ((BytesVector) out).set(0, (String) value);
            case VARBINARY -> ((BytesVector) out).setCopy(0, (byte[]) value, 0, ((byte[]) value).length);
            case TIMESTAMP ->
                ((LongVector) out)
                        .set(0, TimeFunctions.inRange(TimeText.timestamp((Instant) value, SqlType.TIMESTAMP)));
            case DATE -> {
                Instant midnight = ((LocalDate) value).atStartOfDay().toInstant(ZoneOffset.UTC);
                long micros = TimeFunctions.inRange(TimeText.timestamp(midnight, SqlType.TIMESTAMP));
                ((LongVector) out).set(0, micros / TimeGrain.MICROS_PER_DAY);
            }
            case ARRAY -> storeTexts((List<?>) value, (ListVector) out);
        }
        return false;
    }

    private static void storeTexts(List<?> texts, ListVector out) {
        out.begin(0);
        for (Object text : texts) {
            int entry = out.addEntry(0);
            if (text == null) {
                out.children[0].setNull(entry);
            } else {
                ((BytesVector) out.children[0]).set(entry, text.toString());
            }
        }
    }
}

package io.pumphouse.formats.binary.avro;

import io.pumphouse.formats.typed.WireInput;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** The columns that hold a container file's records. What SQL has no type for is left to VARCHAR. */
final class AvroColumns {
    private static final int LONGEST_HEADER = 4 << 20;

    /** A schema may refer to one record many times, or to itself. */
    private static final int MOST_FIELDS = 2000;

    private final Set<String> enclosing = new HashSet<>();
    private int fields;

    private AvroColumns() {}

    static List<Column> of(SeekableByteChannel file) throws IOException {
        byte[] start = Channels.newInputStream(file).readNBytes(LONGEST_HEADER);
        if (!Container.mayStart(start, 0, start.length)) {
            throw new BadValueException("not an Avro container file, so it has no schema");
        }
        try {
            String json = Container.read(new WireInput().pointAt(start, 0, start.length))
                    .schema();
            SqlType record = new AvroColumns().type(AvroSchemas.parse(AvroSchemas.lenientParser(), json));
            return record.kind() == TypeKind.ROW ? record.children() : List.of();
        } catch (WireInput.MalformedException e) {
            throw new BadValueException("not a whole Avro container file: " + e.getMessage());
        }
    }

    private SqlType type(Schema schema) {
        String meaning = AvroSchemas.meaning(schema);
        return switch (schema.getType()) {
            case BOOLEAN -> SqlType.BOOLEAN;
            case INT, LONG -> whole(meaning);
            case FLOAT -> SqlType.REAL;
            case DOUBLE -> SqlType.DOUBLE;
            case NULL, STRING, ENUM -> SqlType.VARCHAR;
            case BYTES, FIXED ->
                schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
                                && decimal.getPrecision() <= SqlType.MAX_DECIMAL_DIGITS
                        ? SqlType.decimal(decimal.getPrecision(), decimal.getScale())
                        : meaning.matches("uuid|.*decimal") ? SqlType.VARCHAR : SqlType.VARBINARY;
            case ARRAY -> SqlType.array(type(schema.getElementType()));
            case MAP -> SqlType.map(SqlType.VARCHAR, type(schema.getValueType()));
            case UNION -> {
                List<SqlType> types = schema.getTypes().stream()
                        .filter(branch -> branch.getType() != Schema.Type.NULL)
                        .map(this::type)
                        .distinct()
                        .toList();
                yield types.size() == 1 ? types.get(0) : SqlType.VARCHAR;
            }
            case RECORD -> record(schema);
        };
    }

    private static SqlType whole(String meaning) {
        if (meaning.startsWith("timestamp-")) {
            return SqlType.of(TypeKind.TIMESTAMP, meaning.endsWith("nanos") ? 9 : 6);
        }
        return meaning.equals("date") ? SqlType.DATE : meaning.startsWith("time-") ? SqlType.TIME : SqlType.BIGINT;
    }

    private SqlType record(Schema schema) {
        fields += schema.getFields().size();
        if (schema.getFields().isEmpty() || fields > MOST_FIELDS || !enclosing.add(schema.getFullName())) {
            return SqlType.VARCHAR;
        }
        SqlType row = SqlType.row(schema.getFields().stream()
                .map(field -> Column.nullable(field.name(), type(field.schema())))
                .toList());
        enclosing.remove(schema.getFullName());
        return row;
    }
}

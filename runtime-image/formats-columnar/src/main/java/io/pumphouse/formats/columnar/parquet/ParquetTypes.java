package io.pumphouse.formats.columnar.parquet;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/** SQL types as Parquet has them, and back. */
final class ParquetTypes {
    static final int WIDE_DECIMAL_BYTES = 16;
    static final int MAX_INT_DIGITS = 9;

    private ParquetTypes() {}

    static List<Type> of(List<Column> columns) {
        return columns.stream().map(ParquetTypes::of).toList();
    }

    private static Type of(Column column) {
        SqlType type = column.type();
        Repetition repetition = column.nullable() ? Repetition.OPTIONAL : Repetition.REQUIRED;
        Types.Builder<?, ? extends Type> builder = switch (type.kind()) {
            case BOOLEAN -> Types.primitive(BOOLEAN, repetition);
            case TINYINT -> Types.primitive(INT32, repetition).as(LogicalTypeAnnotation.intType(Byte.SIZE));
            case SMALLINT -> Types.primitive(INT32, repetition).as(LogicalTypeAnnotation.intType(Short.SIZE));
            case INTEGER -> Types.primitive(INT32, repetition);
            case BIGINT, INTERVAL, INTERVAL_MONTHS -> Types.primitive(INT64, repetition);
            case DECIMAL ->
                (type.isWideDecimal()
                                ? Types.primitive(FIXED_LEN_BYTE_ARRAY, repetition)
                                        .length(WIDE_DECIMAL_BYTES)
                                : Types.primitive(type.precision() > MAX_INT_DIGITS ? INT64 : INT32, repetition))
                        .as(LogicalTypeAnnotation.decimalType(type.scale(), type.precision()));
            case REAL -> Types.primitive(FLOAT, repetition);
            case DOUBLE -> Types.primitive(DOUBLE, repetition);
            case CHAR, VARCHAR -> Types.primitive(BINARY, repetition).as(LogicalTypeAnnotation.stringType());
            case BINARY, VARBINARY -> Types.primitive(BINARY, repetition);
            case DATE -> Types.primitive(INT32, repetition).as(LogicalTypeAnnotation.dateType());
            case TIME -> Types.primitive(INT64, repetition).as(LogicalTypeAnnotation.timeType(false, TimeUnit.MICROS));
            case TIMESTAMP ->
                Types.primitive(INT64, repetition)
                        .as(LogicalTypeAnnotation.timestampType(
                                true, type.isNanoTimestamp() ? TimeUnit.NANOS : TimeUnit.MICROS));
            case ARRAY, MAP ->
                Types.buildGroup(repetition)
                        .as(
                                type.kind() == TypeKind.MAP
                                        ? LogicalTypeAnnotation.mapType()
                                        : LogicalTypeAnnotation.listType())
                        .addField(new GroupType(Repetition.REPEATED, entriesName(type), of(type.children())));
            case ROW ->
                Types.buildGroup(repetition).addFields(of(type.children()).toArray(Type[]::new));
        };
        return builder.named(column.name());
    }

    static String entriesName(SqlType list) {
        return list.kind() == TypeKind.MAP ? "key_value" : "list";
    }

    /** A group's fields, with types that hold every value unchanged. */
    static List<Column> holding(GroupType group) {
        return group.getFields().stream()
                .map(field -> Column.nullable(
                        field.getName(),
                        field.isRepetition(Repetition.REPEATED) ? SqlType.array(holdingOne(field)) : holdingOne(field)))
                .toList();
    }

    private static SqlType holdingOne(Type type) {
        if (type.isPrimitive()) {
            return holdingScalar(type.asPrimitiveType());
        }
        GroupType group = type.asGroupType();
        TypeKind kind = kind(group);
        if (kind == TypeKind.ROW) {
            return SqlType.row(holding(group));
        }
        if (kind == TypeKind.ARRAY && repeatsElement(group)) {
            return SqlType.array(holdingOne(group.getType(0)));
        }
        List<Column> entry = holding(group.getType(0).asGroupType());
        return kind == TypeKind.ARRAY
                ? SqlType.array(entry.get(0).type())
                : SqlType.map(entry.get(0).type(), entry.get(1).type());
    }

    private static SqlType holdingScalar(PrimitiveType type) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal
                && decimal.getPrecision() <= SqlType.MAX_DECIMAL_DIGITS) {
            return SqlType.decimal(decimal.getPrecision(), decimal.getScale());
        }
        if (meaning instanceof IntLogicalTypeAnnotation whole) {
            return whole.isSigned() || whole.getBitWidth() < Long.SIZE ? SqlType.BIGINT : SqlType.decimal(20, 0);
        }
        if (meaning != null) {
            return SqlType.VARCHAR;
        }
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> SqlType.BOOLEAN;
            case INT32, INT64 -> SqlType.BIGINT;
            case FLOAT -> SqlType.REAL;
            case DOUBLE -> SqlType.DOUBLE;
            case INT96 -> SqlType.VARCHAR;
            case BINARY, FIXED_LEN_BYTE_ARRAY -> SqlType.VARBINARY;
        };
    }

    /** ARRAY, MAP or ROW. */
    static TypeKind kind(GroupType group) {
        LogicalTypeAnnotation meaning = group.getLogicalTypeAnnotation();
        if (group.getFieldCount() != 1 || !group.getType(0).isRepetition(Repetition.REPEATED)) {
            return TypeKind.ROW;
        }
        if (meaning instanceof MapLogicalTypeAnnotation || meaning instanceof MapKeyValueTypeAnnotation) {
            return group.getType(0).asGroupType().getFieldCount() == 2 ? TypeKind.MAP : TypeKind.ARRAY;
        }
        return meaning instanceof ListLogicalTypeAnnotation ? TypeKind.ARRAY : TypeKind.ROW;
    }

    /** Older writers repeat the element itself, with no group around it. These are the specification's signs of that. */
    static boolean repeatsElement(GroupType list) {
        Type repeated = list.getType(0);
        return repeated.isPrimitive()
                || repeated.asGroupType().getFieldCount() > 1
                || repeated.asGroupType().getType(0).isRepetition(Repetition.REPEATED)
                || repeated.getName().equals("array")
                || repeated.getName().equals(list.getName() + "_tuple");
    }
}

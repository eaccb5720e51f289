package io.pumphouse.conformance;

import java.util.Locale;
import java.util.Random;

/** The columns of random rows: one of each type, with its edge values among plain ones. */
enum RandomColumn {
    INT("INTEGER", "0;1;-1;2;3;7;-7;10;46341;2147483647;-2147483648"),
    LONG("BIGINT", "0;1;-1;2;3;-5;2147483648;3037000500;9007199254740993;9223372036854775807;-9223372036854775808"),
    MONEY("DECIMAL(9,2)", "0;1;2;0.01;0.5;-0.5;2.5;-1.25;19.99;9999999.99;-9999999.99"),
    WIDE("DECIMAL(19,4)", "0;1;3;0.0001;-0.005;2.5;-12.345;922337203685477.5808;999999999999999.9999;-31622776.6017"),
    FLOATING("DOUBLE", "0;-0.0;1;-1;0.1;0.5;-2.5;1.005;3;1e-300;2147483647.5;1e19;1.7e308"),
    WORDS("VARCHAR", ";a;A;ab;abab;b a;b;é;Éa€;a%;_;12;-3"),
    FLAG("BOOLEAN", "TRUE;FALSE"),
    MOMENT(
            "TIMESTAMP",
            "1970-01-01 00:00:00;1969-12-31 23:59:59.999;2024-02-29 12:30:45.5;2026-01-31 00:00:00;"
                    + "2027-01-01 23:00:00;1582-10-10 06:00:00;2000-12-31 23:59:59.999999");

    final String type;
    private final String values;

    RandomColumn(String type, String values) {
        this.type = type;
        this.values = values;
    }

    String sqlName() {
        return "a_" + name().toLowerCase(Locale.ROOT);
    }

    /** Null for NULL. */
    String value(Random random) {
        String[] choices = values.split(";", -1);
        return random.nextInt(7) == 0 ? null : choices[random.nextInt(choices.length)];
    }

    /** H2 is kept from folding it, which would lose the type of a NULL. */
    Term constant(Random random) {
        String value = value(random);
        String cast = "CAST(" + (value == null ? "NULL" : "'" + value + "'") + " AS " + type + ")";
        return new Term(cast, "CAST(CASE WHEN RAND() < 2 THEN " + cast + " END AS " + type + ")");
    }
}

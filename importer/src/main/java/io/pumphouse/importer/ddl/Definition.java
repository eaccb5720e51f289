package io.pumphouse.importer.ddl;

import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object that a script creates. */
public sealed interface Definition {
    Header header();

    Family family();

    default List<Option> options() {
        return List.of();
    }

    /** Objects of one family share their names. */
    enum Family {
        SCHEMA,
        SERVER,
        RELATION,
        FUNCTION,
        PUMP,
        ADAPTER
    }

    record Schema(Header header) implements Definition {
        @Override
        public Family family() {
            return Family.SCHEMA;
        }
    }

    /** Its type is that of a Pumphouse connector, or empty if the script does not show it. */
    record Server(Header header, String type, List<Option> options) implements Definition {
        @Override
        public Family family() {
            return Family.SERVER;
        }
    }

    /** A stream or a table, which is foreign if it has a server. */
    record Relation(
            Header header,
            Role role,
            ColumnList columns,
            @Nullable Token server,
            List<Option> options) implements Definition {
        public enum Role {
            STREAM,
            SINK_STREAM,
            TABLE
        }

        @Override
        public Family family() {
            return Family.RELATION;
        }

        /** A table that the old system stored for itself. */
        public boolean isLocalTable() {
            return role == Role.TABLE && server == null;
        }

        /** Whether its parser cut text to the lengths of its columns. Its readers now do that. */
        public boolean cutsText() {
            return server != null
                    && role == Role.STREAM
                    && Option.value(options, "FORMATTER").isEmpty()
                    && Option.value(options, "TABLE_NAME").isEmpty();
        }
    }

    record View(Header header, @Nullable Span columns, Span query) implements Definition {
        @Override
        public Family family() {
            return Family.RELATION;
        }
    }

    /** A function whose body is a SQL expression. */
    record SqlRoutine(Header header, ColumnList parameters, String result, boolean nullOnNull, Span body)
            implements Definition {
        @Override
        public Family family() {
            return Family.FUNCTION;
        }
    }

    /**
     * A function whose body is in a jar.
     *
     * @param parsed the columns that it adds, if it is SQLstream's Parser UDX
     */
    record ExternalRoutine(Header header, String method, List<ColumnList.Entry> parsed) implements Definition {
        @Override
        public Family family() {
            return Family.FUNCTION;
        }

        /** The one that ships with SQLstream only slows rows down. */
        public boolean isThrottle() {
            return method.endsWith("ThrottleStream.throttle");
        }

        /** SQLstream shipped it as a class, which each script declared. */
        public boolean isGroupRank() {
            return method.endsWith("GroupRank.group_rank");
        }
    }

    record Pump(Header header, boolean started, List<Option> options, Span body) implements Definition {
        @Override
        public Family family() {
            return Family.PUMP;
        }
    }

    /** A SpringQL source reader or sink writer. */
    record Adapter(Header header, boolean writes, List<Token> stream, Token type, List<Option> options)
            implements Definition {
        @Override
        public Family family() {
            return Family.ADAPTER;
        }
    }
}

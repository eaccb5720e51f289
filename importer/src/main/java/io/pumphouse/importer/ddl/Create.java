package io.pumphouse.importer.ddl;

import io.pumphouse.importer.ddl.Definition.Relation.Role;
import io.pumphouse.importer.script.Credentials;
import io.pumphouse.importer.script.Cursor;
import io.pumphouse.importer.script.Dialect;
import io.pumphouse.importer.script.Grammar;
import io.pumphouse.importer.script.Notes;
import io.pumphouse.importer.script.ScriptError;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one CREATE statement, from the kind of object on. The clauses after the name may come in any order. */
final class Create {
    /** Old scripts name a class of the adapter where newer ones give a TYPE. */
    private static final Map<String, String> TYPES_BY_CLASS = new TreeMap<>(Map.of(
            "file", "file",
            "kafka", "kafka",
            "websocket", "websocket",
            ".socket", "net",
            "netcolumnset", "net",
            "http", "http",
            "amqp", "amqp_legacy",
            "mqtt", "mqtt",
            "kinesis", "kinesis",
            "mongo", "mongodb"));

    private final Cursor in;
    private final Session session;
    private final Grammar grammar;
    private final Notes notes;
    private final Span statement;
    private final List<String> comments;

    /** The parts whose comments stay with them. */
    private final Set<Token> kept = new HashSet<>();

    private final List<Option> options = new ArrayList<>();
    private String description = "";
    private String type = "";
    private String wrapper = "";
    private @Nullable Token server;
    private boolean started;

    Create(Span statement, Cursor in, Session session, Grammar grammar, Notes notes, List<String> earlierComments) {
        this.notes = notes;
        this.statement = statement;
        this.in = in;
        this.session = session;
        this.grammar = grammar;
        this.comments = new ArrayList<>(earlierComments);
        this.started = session.dialect() != Dialect.SQLSTREAM;
    }

    Definition read() {
        if (in.accept("SCHEMA")) {
            List<Token> name = name();
            finish();
            return new Definition.Schema(header(name, false));
        } else if (in.accept("SERVER") || in.accept("FOREIGN", "SERVER")) {
            return server();
        } else if (in.accept("STREAM") || in.accept("FOREIGN", "STREAM") || in.accept("SOURCE", "STREAM")) {
            return relation(Role.STREAM);
        } else if (in.accept("SINK", "STREAM")) {
            return relation(Role.SINK_STREAM);
        } else if (in.accept("TABLE") || in.accept("FOREIGN", "TABLE")) {
            return relation(Role.TABLE);
        } else if (in.accept("VIEW")) {
            return view();
        } else if (in.accept("FUNCTION")) {
            return function();
        } else if (in.accept("PUMP")) {
            return pump();
        } else if (in.accept("SOURCE", "READER")) {
            return adapter(false);
        } else if (in.accept("SINK", "WRITER")) {
            return adapter(true);
        }
        throw in.expected("SCHEMA, SERVER, STREAM, TABLE, VIEW, FUNCTION, PUMP, SOURCE READER or SINK WRITER");
    }

    private Definition server() {
        List<Token> name = name();
        finish();
        String className = Option.value(options, "classname").orElse("").toLowerCase(Locale.ROOT);
        options.removeIf(option -> option.is("classname"));
        if (wrapper.contains("JDBC")) {
            type = "jdbc";
        } else if (type.isEmpty()) {
            type = TYPES_BY_CLASS.entrySet().stream()
                    .filter(entry -> className.contains(entry.getKey()))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse("");
        }
        String connector = type.equalsIgnoreCase("SMTP") ? "mail" : type.strip().toLowerCase(Locale.ROOT);
        return new Definition.Server(header(name, false), connector, options);
    }

    private Definition relation(Role role) {
        List<Token> name = name();
        if (in.sees("SERVER")) {
            throw new ScriptError(in.place(), "the columns were read from the server; list them after the name");
        }
        Span list = in.brackets("the columns");
        ColumnList columns = ColumnList.read(list, session.dialect(), grammar);
        if (columns.entries().isEmpty()) {
            throw new ScriptError(list.place(), "expected a column here");
        }
        keep(list);
        finish();
        if (server == null && statement.find("FOREIGN") < statement.size()) {
            throw in.expected("SERVER and its name");
        }
        return new Definition.Relation(header(name, true), role, columns, server, options);
    }

    private Definition view() {
        List<Token> name = name();
        Span columns = in.sees("(") ? in.brackets("the columns") : null;
        clauses();
        in.expect("AS");
        Span query = body("a query");
        return new Definition.View(header(name, true), columns, query);
    }

    private Definition pump() {
        List<Token> name = name();
        clauses();
        in.accept("AS");
        if (!in.sees("INSERT") && !in.sees("MERGE")) {
            throw in.expected("AS INSERT or AS MERGE");
        }
        Span body = body("INSERT");
        return new Definition.Pump(header(name, true), started, options, body);
    }

    private Definition function() {
        List<Token> name = name();
        ColumnList parameters = ColumnList.read(in.brackets("the parameters"), session.dialect(), grammar);
        in.expect("RETURNS");
        Span rest = in.rest();
        int body = rest.find("RETURN");
        if (body == rest.size()) {
            in.take(rest.find("EXTERNAL", "NAME") + 2);
            String method = in.string("RETURN and an expression, or EXTERNAL NAME and a method");
            boolean parses = method.endsWith("ParserUdx.parseColumn")
                    && rest.is(0, "TABLE", "(")
                    && rest.inside(1).is(1, ".", "*", ",");
            List<ColumnList.Entry> parsed = parses
                    ? ColumnList.read(rest.inside(1).from(4), session.dialect(), grammar)
                            .entries()
                    : List.of();
            return new Definition.ExternalRoutine(header(name, true), method, parsed);
        }
        int typeEnd = rest.is(0, "DOUBLE", "PRECISION") || rest.is(1, "VARYING") ? 2 : 1;
        Span result = rest.sub(0, rest.is(typeEnd, "(") ? rest.after(typeEnd) : typeEnd);
        boolean nullOnNull = rest.find("RETURNS", "NULL", "ON", "NULL") < body;
        in.take(body + 1);
        Span expression = body("an expression");
        return new Definition.SqlRoutine(header(name, true), parameters, result.compact(), nullOnNull, expression);
    }

    private Definition adapter(boolean writes) {
        List<Token> name = name();
        in.expect("FOR");
        List<Token> stream = in.name("the name of a stream");
        in.expect("TYPE");
        Token connector = last(in.name("the type"));
        finish();
        return new Definition.Adapter(header(name, true), writes, stream, connector, options);
    }

    private List<Token> name() {
        in.accept("IF", "NOT", "EXISTS");
        return in.name("a name");
    }

    private Span body(String what) {
        if (in.atEnd()) {
            throw in.expected(what);
        }
        keep(in.rest().from(1));
        return in.rest();
    }

    private void keep(Span span) {
        kept.addAll(span.tokens());
    }

    private void finish() {
        clauses();
        if (!in.atEnd()) {
            throw in.expected("a semicolon, or a clause such as OPTIONS or DESCRIPTION,");
        }
    }

    private void clauses() {
        while (true) {
            if (in.accept("OPTIONS")) {
                Span list = in.brackets("the options");
                options.addAll(Option.readAll(list, session.dialect(), notes));
                keep(list);
            } else if (in.accept("DESCRIPTION")) {
                description = Credentials.hide(in.string("the description"));
            } else if (in.accept("TYPE")) {
                type = in.sees(Token.Kind.STRING)
                        ? in.string("the type")
                        : last(in.name("the type")).value();
            } else if (in.accept("VERSION")) {
                comments.add(" Version " + in.string("the version"));
            } else if (in.accept("FOREIGN", "DATA", "WRAPPER")) {
                wrapper = last(in.name("the wrapper's name")).name().toUpperCase(Locale.ROOT);
            } else if (in.accept("SERVER")) {
                server = last(in.name("the server's name"));
            } else if (in.sees("STARTED") || in.sees("STOPPED")) {
                started = in.take(1).is(0, "STARTED");
            } else {
                return;
            }
        }
    }

    private Header header(List<Token> name, boolean inSchema) {
        statement.tokens().stream()
                .filter(token -> !kept.contains(token))
                .forEach(token -> comments.addAll(token.gap().comments()));
        Key key = inSchema ? session.key(name) : new Key("", last(name).name());
        return new Header(key, last(name), statement.place(), session, List.copyOf(comments), description);
    }

    private static Token last(List<Token> name) {
        return name.get(name.size() - 1);
    }
}

package io.pumphouse.importer.ddl;

import io.pumphouse.importer.ddl.Definition.Family;
import io.pumphouse.importer.script.Budget;
import io.pumphouse.importer.script.Cursor;
import io.pumphouse.importer.script.Dialect;
import io.pumphouse.importer.script.Grammar;
import io.pumphouse.importer.script.Limits;
import io.pumphouse.importer.script.Notes;
import io.pumphouse.importer.script.Place;
import io.pumphouse.importer.script.ScriptError;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Statements;
import io.pumphouse.importer.script.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Applies statements to a {@link Database}, as the old system would have. */
public final class Replay {
    private static final Map<String, Family> DROPPED = Map.of(
            "SCHEMA", Family.SCHEMA,
            "SERVER", Family.SERVER,
            "STREAM", Family.RELATION,
            "TABLE", Family.RELATION,
            "VIEW", Family.RELATION,
            "FUNCTION", Family.FUNCTION,
            "PUMP", Family.PUMP);
    private static final Set<String> OF_THE_SERVER = Set.of("COMMIT", "CALL", "EXPLAIN");

    private static final Pattern STORED_NAME = Pattern.compile("\"((?:[^\"]|\"\"){1,128})\"|([^\\s,.\"]+)(\\.)?");

    private final Database database;
    private final Grammar grammar;
    private final Notes notes;
    private final Budget budget = new Budget();

    /** Comments of statements that make no resource wait for the next one that does. */
    private final List<String> waitingComments = new ArrayList<>();

    private final List<Unknown> unknown = new ArrayList<>();
    private Session session = new Session(Dialect.SQLSTREAM, "", List.of());

    /** An object that was altered or dropped while it did not exist, which scripts do to tidy up before they start. */
    private record Unknown(Family family, Key key, Place place) {}

    public Replay(Database database, Grammar grammar, Notes notes) {
        this.database = database;
        this.grammar = grammar;
        this.notes = notes;
    }

    public void run(Statements script, Dialect dialect) {
        session = new Session(dialect, session.schema(), session.path());
        for (List<Token> tokens : script.all()) {
            try {
                run(Span.of(tokens));
            } catch (ScriptError e) {
                notes.error(e.place(), e.getMessage() + "; the statement is left out");
            }
        }
        waitingComments.addAll(script.closingComments());
    }

    /** Reports what the scripts touched but never created, and gives the comments that no object took. */
    public List<String> finish() {
        for (Unknown each : unknown) {
            if (database.get(each.family(), each.key()) == null) {
                notes.warn(each.place(), "these scripts do not create " + each.key() + ", so this has no effect");
            }
        }
        return List.copyOf(waitingComments);
    }

    private void run(Span statement) {
        for (int i = 0; i < statement.size(); i++) {
            if (statement.is(i, "$", "{")) {
                throw new ScriptError(
                        statement.get(i).place(), "${...} is a template's placeholder: put its value here");
            }
        }
        Cursor in = new Cursor(statement);
        if (in.accept("CREATE")) {
            create(statement, in);
            return;
        }
        if ((in.sees("INSERT") || in.sees("MERGE")) && statement.find("VALUES") >= statement.find("WHEN")) {
            adopt(statement);
            return;
        }
        waitingComments.addAll(statement.comments());
        if (in.accept("SET", "SCHEMA")) {
            List<String> names = storedNames(in);
            session = new Session(session.dialect(), names.get(names.size() - 1), session.path());
        } else if (in.accept("SET", "PATH")) {
            session = new Session(session.dialect(), session.schema(), storedNames(in));
        } else if (in.accept("ALTER", "PUMP")) {
            alterPumps(in);
        } else if (in.accept("DROP")) {
            drop(in);
        } else if (in.accept("INSERT", "INTO") || in.accept("INSERT", "EXPEDITED", "INTO")) {
            insertRows(in);
        } else if (in.sees("ALTER", "STREAM") && statement.is(statement.size() - 1, "RESET")) {
            notes.warn(in.place(), "ALTER STREAM RESET is dropped; to start a pump afresh, raise its epoch");
        } else if (in.sees("ALTER", "SESSION")
                || in.sees("ALTER", "SYSTEM")
                || OF_THE_SERVER.contains(statement.keyword(0))) {
            notes.warn(in.place(), "this is dropped, since it acts on the old server or session and not on a pump");
        } else if (in.sees("GRANT") || in.sees("REVOKE")) {
            notes.warn(in.place(), "privileges are dropped; Kubernetes roles and sharedWith now say who may do what");
        } else if (in.sees("SELECT")) {
            notes.warn(in.place(), "a SELECT by itself is dropped; to keep it running, put it in a pump");
        } else if (!statement.isEmpty()) {
            throw new ScriptError(in.place(), "only CREATE, DROP, SET, ALTER PUMP, INSERT and MERGE can be imported");
        }
    }

    private void create(Span statement, Cursor in) {
        boolean replaces = in.accept("OR", "REPLACE");
        if (in.sees("JAR") || in.sees("FOREIGN", "DATA", "WRAPPER")) {
            waitingComments.addAll(statement.comments());
            notes.warn(
                    statement.place(),
                    in.sees("JAR")
                            ? "the jar is dropped, since Pumphouse cannot load one that was built for the old server"
                            : "the wrapper is dropped; a server's type now chooses its connector");
            return;
        }
        Definition created = new Create(statement, in, session, grammar, notes, waitingComments).read();
        waitingComments.clear();
        Definition existing = database.get(created.family(), created.header().key());
        if (existing == null) {
            database.put(created);
        } else if (existing instanceof Definition.Schema) {
            waitingComments.addAll(created.header().comments());
        } else if (replaces) {
            notes.warn(statement.place(), "this replaces " + describe(existing));
            database.put(created);
        } else {
            notes.error(statement.place(), describe(existing) + " exists, so this is left out; write OR REPLACE");
        }
    }

    private static String describe(Definition definition) {
        return definition.header().key() + " of " + definition.header().place();
    }

    /** An INSERT by itself ran for as long as its session did. */
    private void adopt(Span statement) {
        Cursor in = new Cursor(statement.from(statement.is(1, "EXPEDITED") ? 3 : 2));
        List<Token> target = in.name("the name of a stream");
        Key into = session.key(target);
        Key key = new Key(into.schema(), "into_" + into.name());
        for (int count = 2; database.get(Family.PUMP, key) != null; count++) {
            key = new Key(into.schema(), "into_" + into.name() + "_" + count);
        }
        waitingComments.addAll(statement.sub(0, 1).comments());
        Header header = new Header(key, target.get(0), statement.place(), session, List.copyOf(waitingComments), "");
        waitingComments.clear();
        database.put(new Definition.Pump(header, true, List.of(), statement));
        notes.warn(statement.place(), "this statement is in no pump, so it becomes a started one");
    }

    private void insertRows(Cursor in) {
        Key key = session.key(in.name("the name of a table"));
        Definition target = database.find(Family.RELATION, List.of(key));
        if (target instanceof Definition.Relation stream && stream.role() == Definition.Relation.Role.STREAM) {
            notes.warn(in.place(), "these rows are dropped: they passed through " + key + " once, as the script ran");
            return;
        }
        if (!(target instanceof Definition.Relation table) || !table.isLocalTable()) {
            throw new ScriptError(in.place(), "VALUES can be imported only into a table made by CREATE TABLE");
        }
        if (in.sees("(")) {
            List<String> listed = in.brackets("the columns").nameParts().stream()
                    .map(Token::name)
                    .toList();
            if (!listed.equals(table.columns().entries().stream()
                    .map(ColumnList.Entry::name)
                    .toList())) {
                throw new ScriptError(in.place(), "give a value for each column of " + key + ", in their order");
            }
        }
        in.expect("VALUES");
        database.rows(table.header().key()).addAll(in.rest().split(","));
    }

    /** The names inside the string of SET SCHEMA or SET PATH, without their catalogs. */
    private static List<String> storedNames(Cursor in) {
        if (!in.sees(Token.Kind.STRING)) {
            List<Token> name = in.name("a schema's name");
            in.expectEnd();
            return name.stream().map(Token::name).toList();
        }
        List<String> names = STORED_NAME
                .matcher(in.string("a schema's name"))
                .results()
                .filter(name -> name.group(3) == null)
                .map(name -> name.group(1) != null
                        ? name.group(1).replace("\"\"", "\"")
                        : name.group(2).toUpperCase(Locale.ROOT))
                .limit(Limits.NESTING)
                .toList();
        in.expectEnd();
        if (names.isEmpty()) {
            throw in.expected("a schema's name");
        }
        return names;
    }

    private void alterPumps(Cursor in) {
        Map<Key, Definition.Pump> pumps = new LinkedHashMap<>();
        do {
            pumps(in).forEach(pump -> pumps.put(pump.header().key(), pump));
        } while (in.accept(","));
        boolean sets = in.accept("SET");
        boolean starts = !sets && in.accept("START");
        if (!sets && !starts && !in.accept("STOP")) {
            throw in.expected("START, STOP or SET");
        }
        if (!sets) {
            in.expectEnd();
        }
        List<Option> variables = sets ? Option.readAll(in.rest(), session.dialect(), notes) : List.of();
        for (Definition.Pump pump : pumps.values()) {
            budget.spendOnItems(pump.options().size() + (long) variables.size());
            database.put(new Definition.Pump(
                    pump.header(),
                    sets ? pump.started() : starts,
                    Option.merge(pump.options(), variables),
                    pump.body()));
        }
    }

    private List<Definition.Pump> pumps(Cursor in) {
        Place place = in.place();
        if (in.accept("*")) {
            return pumpsOf(session.schema());
        }
        List<Token> name = in.name("the name of a pump");
        if (in.accept(".", "*")) {
            Key schema = new Key("", name.get(name.size() - 1).name());
            List<Definition.Pump> pumps = pumpsOf(schema.name());
            if (pumps.isEmpty()) {
                unknown.add(new Unknown(Family.SCHEMA, schema, place));
            }
            return pumps;
        }
        if (database.find(Family.PUMP, List.of(session.key(name))) instanceof Definition.Pump pump) {
            return List.of(pump);
        }
        unknown.add(new Unknown(Family.PUMP, session.key(name), place));
        return List.of();
    }

    private List<Definition.Pump> pumpsOf(String schema) {
        budget.spend(Limits.STATEMENTS);
        return database.all(Definition.Pump.class).stream()
                .filter(pump -> pump.header().key().schema().equals(schema))
                .toList();
    }

    private void drop(Cursor in) {
        Place place = in.place();
        in.accept("FOREIGN");
        if (in.sees("JAR") || in.sees("DATA", "WRAPPER")) {
            return;
        }
        Family family = DROPPED.get(in.take(1).keyword(0));
        if (family == null) {
            throw new ScriptError(place, "expected SCHEMA, SERVER, STREAM, TABLE, VIEW, FUNCTION or PUMP after DROP");
        }
        in.accept("IF", "EXISTS");
        Key named = session.key(in.name("a name"));
        Key key = family == Family.SCHEMA || family == Family.SERVER ? new Key("", named.name()) : named;
        boolean cascades = in.accept("CASCADE");
        in.accept("RESTRICT");
        in.expectEnd();
        Definition dropped = database.get(family, key);
        if (dropped == null) {
            unknown.add(new Unknown(family, key, place));
        } else if (cascades || database.dependents(dropped).isEmpty()) {
            cascade(dropped);
        } else {
            notes.warn(place, key + " is kept, since other objects need it and the DROP has no CASCADE");
        }
    }

    private void cascade(Definition dropped) {
        if (dropped instanceof Definition.Schema) {
            // The script's own heading stands above the schema that it creates only to drop it.
            waitingComments.addAll(0, dropped.header().comments());
        }
        Deque<Definition> doomed = new ArrayDeque<>(List.of(dropped));
        database.remove(dropped);
        while (!doomed.isEmpty()) {
            List<Definition> dependents = database.dependents(doomed.pop());
            dependents.forEach(database::remove);
            doomed.addAll(dependents);
        }
    }
}

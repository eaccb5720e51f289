package io.pumphouse.importer.script;

import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.planner.sql.SqlCompiler;
import io.pumphouse.planner.sql.SqlException;
import io.pumphouse.planner.sql.StreamResolver;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the importer must know of Pumphouse's own SQL. It asks the compiler, so that the two cannot disagree. */
public final class Grammar {
    private static final Pattern COULD_BE_KEYWORD = Pattern.compile("[A-Z_]{2,32}");
    private static final Pattern PLAIN = Pattern.compile("[A-Z_][A-Z0-9_]*");

    private final SqlCompiler compiler;
    private final Map<String, Boolean> parses = new HashMap<>();
    private final Map<String, Optional<SqlType>> types = new HashMap<>();

    public Grammar(Catalog catalog) {
        compiler = new SqlCompiler(catalog);
    }

    /** Null if Pumphouse has no such type. */
    public @Nullable SqlType type(String text) {
        return types.computeIfAbsent(text, this::readType).orElse(null);
    }

    private Optional<SqlType> readType(String text) {
        try {
            return Optional.of(compiler.columns("c " + text).get(0).type());
        } catch (SqlException reportedByValidation) {
            return Optional.empty();
        }
    }

    /** A stored name as a pump must write it. */
    public String spell(String name) {
        return PLAIN.matcher(name).matches() && !isReserved(name) ? name : Token.quote(name);
    }

    /** Pumphouse reserves words that the old systems took as names. */
    public boolean isReserved(String word) {
        return COULD_BE_KEYWORD.matcher(word).matches() && !parses("SELECT STREAM " + word + " AS " + word + " FROM t");
    }

    /** An alias without AS can be mistaken for more. */
    public boolean isReservedAsBareAlias(String word) {
        return COULD_BE_KEYWORD.matcher(word).matches() && !parses("SELECT STREAM c " + word + " FROM t " + word);
    }

    /** The compiler looks up a stream only after the statement has parsed. */
    private boolean parses(String query) {
        return parses.computeIfAbsent(query, unused -> {
            AtomicBoolean parsed = new AtomicBoolean();
            try {
                compiler.compile("INSERT INTO t " + query, Options.NONE, name -> {
                    parsed.set(true);
                    return new StreamResolver.Refused("");
                });
                return true;
            } catch (SqlException always) {
                return parsed.get();
            }
        });
    }
}

package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.Header;
import io.pumphouse.importer.script.Dialect;
import io.pumphouse.importer.script.Edits;
import io.pumphouse.importer.script.Grammar;
import io.pumphouse.importer.script.Notes;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;

/** The SQL of one pump, view or function, while it is being edited for one pump. */
record Text(PumpConversion pump, Header header, Span whole, Edits edits) {
    static Text of(PumpConversion pump, Header header, Span whole, String indent) {
        pump.workspace.budget.spend(whole.tokens().stream()
                .mapToLong(token -> token.text().length() + token.gap().text().length() + 1L)
                .sum());
        return new Text(pump, header, whole, new Edits(whole, indent, pump.workspace.mask));
    }

    Workspace workspace() {
        return pump.workspace;
    }

    Notes notes() {
        return pump.workspace.notes;
    }

    Grammar grammar() {
        return pump.workspace.grammar;
    }

    boolean isSpringQl() {
        return header.dialect() == Dialect.SPRINGQL;
    }

    String of(Span span) {
        String text = edits.text(span);
        workspace().budget.spend(text.length());
        return text;
    }

    void replace(Span span, String text) {
        workspace().budget.spend(text.length());
        edits.replace(span, text);
    }

    void wrap(Span span, String before, String after) {
        replace(span, before + of(span) + after);
    }

    /** Quotes a name that Pumphouse would take for a keyword. */
    void protect(Span name) {
        if (name.isKind(0, Token.Kind.WORD) && grammar().isReserved(name.keyword(0))) {
            replace(name, Token.quote(name.get(0).value()));
        }
    }

    /** The same for an alias, which may lack its AS. */
    void protectAlias(Span name, boolean afterAs) {
        if (afterAs) {
            protect(name);
        } else if (name.isKind(0, Token.Kind.WORD) && grammar().isReservedAsBareAlias(name.keyword(0))) {
            protect(name);
            wrap(name, "AS ", "");
        }
    }
}

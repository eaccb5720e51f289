package io.pumphouse.planner.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.option.Options;
import io.pumphouse.planner.api.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlanningCacheTest {
    @Test
    void aFaultWhileCompilingIsThatPumpsAloneAndQuotesNothing() {
        Problem problem = new PlanningCache(new Catalog(List.of(), List.of(), List.of()))
                .pump("shop", "INSERT INTO a SELECT STREAM * FROM b", Options.NONE, faulty(), List.of())
                .problem();

        assertThat(problem.message()).contains("IllegalStateException").doesNotContain("planted");
    }

    private static <K, V> Map<K, V> faulty() {
        return new HashMap<>() {
            private static final long serialVersionUID = 1L;

            @Override
            public V getOrDefault(Object key, V fallback) {
                throw new IllegalStateException("planted");
            }
        };
    }
}

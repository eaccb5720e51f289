package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.databind.JsonNode;
import io.pumphouse.engine.function.FunctionLibrary;
import io.pumphouse.model.Json;
import io.pumphouse.model.catalog.FunctionSpec;
import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.StepPlan;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Whatever the engine can run has a line in costs.txt, so that {@link CostsBench} times it. */
class CostCasesTest {
    /** Every object in the plans of the cases. */
    private static final List<JsonNode> PARTS = new ArrayList<>();

    @BeforeAll
    static void plan() throws IOException {
        Session session = new CostCase.Pump();
        for (CostCase one : CostCase.all()) {
            gather(Json.read(Json.write(one.plan(session)), JsonNode.class));
        }
    }

    private static void gather(JsonNode node) {
        PARTS.add(node);
        node.forEach(CostCasesTest::gather);
    }

    private static Predicate<String> unused(String field) {
        return name ->
                PARTS.stream().noneMatch(part -> part.path(field).asText().equals(name));
    }

    @Test
    void everyFunctionIsCalled() {
        Set<Method> called = new HashSet<>();
        PARTS.stream()
                .filter(part -> part.path("is").asText().equals("function"))
                .forEach(part ->
                        called.add(FunctionLibrary.method(Json.read(Json.write(part), Expr.FunctionCall.class))));
        assertThat(FunctionLibrary.specs().stream()
                        .filter(spec -> !called.contains(methodOf(spec)))
                        .map(FunctionSpec::signature))
                .as("functions with no line in costs.txt")
                .isEmpty();
    }

    private static Method methodOf(FunctionSpec spec) {
        List<Expr> arguments = spec.parameterTypes().stream()
                .<Expr>map(type -> new Expr.Literal(null, type))
                .toList();
        return FunctionLibrary.method(new Expr.FunctionCall(spec.name(), arguments, spec.result(), null));
    }

    @Test
    void everyOperatorAggregateAndStepIsUsed() {
        assertThat(names(Operator.values())).filteredOn(unused("operator")).isEmpty();
        assertThat(names(Aggregate.Kind.values())).filteredOn(unused("kind")).isEmpty();
        assertThat(Stream.of(StepPlan.class.getAnnotation(JsonSubTypes.class).value())
                        .map(JsonSubTypes.Type::name))
                .filteredOn(unused("step"))
                .isEmpty();
    }

    private static List<String> names(Enum<?>[] values) {
        return Stream.of(values).map(Enum::name).toList();
    }
}

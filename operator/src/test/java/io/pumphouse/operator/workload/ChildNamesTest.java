package io.pumphouse.operator.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.model.QualifiedName;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class ChildNamesTest {
    @Property(seed = "1", tries = 200)
    void everyRuntimeGetsAHostNameOfItsOwn(
            @ForAll @Chars({'a', '1', '-', '.'}) @StringLength(max = 250) String middle) {
        String name = statefulSet("a" + middle + "a");
        assertThat(name).matches("[a-z][a-z0-9-]{0,50}[a-z0-9]").isNotEqualTo(statefulSet("a" + middle + "b"));
        assertThat(new ChildNames(new QualifiedName("shop", "a" + middle + "a"))
                        .workers()
                        .name())
                .matches("[a-z][a-z0-9-]{0,50}[a-z0-9]");
    }

    private static String statefulSet(String runtime) {
        return new ChildNames(new QualifiedName("shop", runtime)).statefulSet().name();
    }
}

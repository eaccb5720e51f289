package io.pumphouse.local;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.ErrorStream;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.StreamPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The members that handle {@code error_stream}. Their own dead letters stay out of it, or one bad row could feed itself. */
final class ErrorReaders {
    private ErrorReaders() {}

    static Set<MemberId> in(RuntimePlan plan) {
        Set<MemberId> readers = new HashSet<>();
        Set<QualifiedName> carrying = new HashSet<>();
        List<MemberPlan> feedersFirst = new ArrayList<>(plan.members().toList());
        Collections.reverse(feedersFirst);
        for (MemberPlan member : feedersFirst) {
            if (member.nativeInputs().stream().anyMatch(carrying::contains) || readsErrors(member)) {
                readers.add(member.id());
                if (member instanceof PumpPlan pump) {
                    carrying.add(pump.output().name());
                }
            }
        }
        return readers;
    }

    static boolean readsErrors(MemberPlan member) {
        return member instanceof PumpPlan pump
                && pump.inputs().stream()
                        .map(StreamPlan::foreign)
                        .anyMatch(source -> source != null && source.connector().equals(ErrorStream.CONNECTOR));
    }
}

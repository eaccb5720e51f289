package io.pumphouse.engine.step.join;

import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.plan.TableJoin;
import io.pumphouse.model.plan.Unnest;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;

/** Joins each row with the entries of its own ARRAY or MAP. */
public final class UnnestStep implements Receiver {
    private final int list;
    /** One entry and its number. */
    private final Vector[] entry;

    private final Pairs pairs;
    private final Receiver output;

    public UnnestStep(Unnest plan, QueryContext context, Receiver output) {
        this.output = output;
        list = plan.list();
        entry = Vector.of(plan.columns()
                .subList(plan.input().columns().size(), plan.columns().size()));
        for (Vector part : entry) {
            part.reserve(1);
        }
        TableJoin.Kind kind = plan.preserved() ? TableJoin.Kind.LEFT : TableJoin.Kind.INNER;
        pairs = new Pairs(plan, plan.condition(), kind, context, output);
    }

    @Override
    public void accept(Batch batch) {
        ListVector lists = (ListVector) batch.columns()[list];
        pairs.begin(batch, true, (time, entryTime) -> time);
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            pairs.probeWith(row);
            for (int number = 0; !lists.nulls[row] && number < lists.lengths[row]; number++) {
                for (int part = 0; part < lists.children.length; part++) {
                    entry[part].reset();
                    entry[part].copy(0, lists.children[part], lists.starts[row] + number);
                }
                ((LongVector) entry[lists.children.length]).set(0, number + 1L);
                pairs.found(entry, 0, 0, Held.UNTRACKED);
            }
            pairs.alone();
        }
        pairs.flush();
    }

    @Override
    public void advance(long watermark) {
        output.advance(watermark);
    }
}

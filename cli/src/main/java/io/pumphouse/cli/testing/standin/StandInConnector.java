package io.pumphouse.cli.testing.standin;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.model.catalog.MetadataColumn;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionTrait;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.plan.Merge;
import io.pumphouse.spi.Connector;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.SinkContext;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceContext;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Has a real connector's name and columns, so that parsers get the same fields, but reaches only channels. */
class StandInConnector implements Connector {
    /** Added to every end of a plan. */
    static final OptionSpec STREAM =
            OptionSpec.of("STAND_IN_FOR", OptionType.TEXT, "The stream.").with(OptionTrait.IDENTITY);

    private final ConnectorSpec spec;
    private final Function<QualifiedName, Channel> channels;
    private final SteppedScheduler scheduler;

    StandInConnector(
            String type,
            List<MetadataColumn> columns,
            Function<QualifiedName, Channel> channels,
            SteppedScheduler scheduler) {
        this.channels = channels;
        this.scheduler = scheduler;
        spec = new ConnectorSpec(
                type, List.of(), "", List.of(Direction.values()), true, true, List.of(STREAM), columns, List.of());
    }

    @Override
    public final ConnectorSpec spec() {
        return spec;
    }

    final Channel channel(Options options) {
        return channels.apply(QualifiedName.parse(options.text(STREAM)));
    }

    @Override
    public final Source openSource(SourceContext context) {
        return new ChannelSource(channel(context.options()), context, spec, scheduler);
    }

    @Override
    public final Sink openSink(SinkContext context) {
        Channel channel = channel(context.options());
        Consumer<Row> taker = Merge.of(context.options())
                .<Consumer<Row>>map(merge -> new MergedTable(merge, context.columns(), channel.written)::apply)
                .orElse(row -> append(row, channel, context.writer()));
        return new RowSink(context.columns(), taker.andThen(row -> scheduler.noteActivity()));
    }

    private static void append(Row row, Channel channel, MemberId writer) {
        channel.written.add(row);
        if (channel.writers.contains(writer)) {
            channel.inputs.add(new Input.Values(row, writer.name().name() + " row ", channel.written.size()));
        }
    }
}

package io.pumphouse.connector.kafka;

import io.pumphouse.model.option.OptionText;
import io.pumphouse.model.option.Options;
import io.pumphouse.spi.TroubleException;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The partitions that the PARTITION option picks. */
final class PartitionChoice {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,6})(?:\\s*-\\s*(\\d{1,6}))?");

    /** Empty for all. */
    private final BitSet chosen = new BitSet();

    PartitionChoice(Options options) {
        for (String item : OptionText.list(options.find(KafkaOptions.PARTITION).orElse(""))) {
            Matcher range = RANGE.matcher(item);
            boolean wellFormed = range.matches();
            int first = wellFormed ? Integer.parseInt(range.group(1)) : 0;
            int last = wellFormed && range.group(2) != null ? Integer.parseInt(range.group(2)) : first;
            if (!wellFormed || last < first) {
                throw TroubleException.misconfigured("PARTITION must be numbers and ranges, such as 0,2,4-7");
            }
            chosen.set(first, last + 1);
        }
    }

    boolean includes(int partition) {
        return chosen.isEmpty() || chosen.get(partition);
    }

    List<Integer> among(String topic, int count) throws IOException {
        if (chosen.length() > count) {
            throw new IOException("topic " + topic + " has partitions 0 to " + (count - 1) + ", and no partition "
                    + (chosen.length() - 1) + "; correct PARTITION, or add partitions");
        }
        return IntStream.range(0, count).filter(this::includes).boxed().toList();
    }
}

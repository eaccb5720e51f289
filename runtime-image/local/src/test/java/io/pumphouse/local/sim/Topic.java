package io.pumphouse.local.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Records in partitions. A record is its time in seconds after the start, a key and a number: "61,a,7". */
public final class Topic {
    public final List<List<String>> partitions = new ArrayList<>();
    public final Map<String, String> acknowledged = new TreeMap<>();

    /** No more will be added. */
    public boolean sealed;

    public boolean down;
    public int expiredBefore;
    public int opens;

    /** A partition that is not served, though it has records. */
    public int stalled = -1;

    public Topic withPartitions(int count) {
        while (partitions.size() < count) {
            partitions.add(new ArrayList<>());
        }
        return this;
    }

    public Topic add(int partition, String... records) {
        withPartitions(partition + 1).partitions.get(partition).addAll(List.of(records));
        return this;
    }
}

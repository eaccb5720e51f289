package io.pumphouse.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Where a case reads and writes. */
interface Transport {
    /** A source or a sink, in the words of each engine. */
    record End(String server, Map<String, String> pumphouse, Map<String, String> flink) {}

    /** Holds the input at this size, which is generated only if it is not there yet. */
    End source(Input input, long rows) throws IOException;

    /** An empty sink that belongs to the run with this folder. */
    End sink(Path run) throws IOException;

    /** Reads what that run committed, and leaves nothing of it outside its folder. */
    Digest collect(Path run) throws IOException;
}

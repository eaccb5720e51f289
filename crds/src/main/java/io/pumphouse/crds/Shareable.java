package io.pumphouse.crds;

import java.util.List;

/** A spec that other namespaces may refer to. */
public interface Shareable {
    /** Namespaces, or "*" for all. */
    List<String> sharedWith();
}

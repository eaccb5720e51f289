package io.pumphouse.planner.api;

import io.pumphouse.model.QualifiedName;
import java.util.Set;

/** The ConfigMaps and Secrets that specs name. Planning also looks for any {@link ResourceId#isOwnSecret own Secret}. */
public record References(Set<QualifiedName> configMaps, Set<QualifiedName> secrets) {}

/** The program that runs in a pod. */
@NullMarked
package io.pumphouse.app;

import org.jspecify.annotations.NullMarked;

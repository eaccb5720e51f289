/** Small tools for tests of any module. */
@NullMarked
package io.pumphouse.testkit;

import org.jspecify.annotations.NullMarked;

/** How options are declared, checked and read. */
@NullMarked
package io.pumphouse.model.option;

import org.jspecify.annotations.NullMarked;

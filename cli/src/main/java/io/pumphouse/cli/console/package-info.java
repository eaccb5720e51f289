/** How commands speak to their user. */
@NullMarked
package io.pumphouse.cli.console;

import org.jspecify.annotations.NullMarked;

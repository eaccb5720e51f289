/** Writes rows to a TCP socket. */
@NullMarked
package io.pumphouse.connector.net;

import org.jspecify.annotations.NullMarked;

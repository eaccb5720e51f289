/** The TLS options that every connector shares, and the keys and certificates that they hold. */
@NullMarked
package io.pumphouse.spi.tls;

import org.jspecify.annotations.NullMarked;

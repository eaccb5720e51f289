/** What the text formats share: options, character encodings, and the spelling of scalars. */
@NullMarked
package io.pumphouse.formats.text;

import org.jspecify.annotations.NullMarked;

/** What a runtime tells the operator. */
@NullMarked
package io.pumphouse.model.report;

import org.jspecify.annotations.NullMarked;

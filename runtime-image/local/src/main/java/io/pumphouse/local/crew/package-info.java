/** What a coordinator and its workers tell each other. All of it is JSON, and none holds a secret's value. */
@NullMarked
package io.pumphouse.local.crew;

import org.jspecify.annotations.NullMarked;

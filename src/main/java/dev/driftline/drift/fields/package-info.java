/** The fields that are compared, and their normal forms. */
@NullMarked
package dev.driftline.drift.fields;

import org.jspecify.annotations.NullMarked;

/** Mirrors of git repositories, and the files of their commits. Only a fetch loads JGit. */
@NullMarked
package dev.driftline.desired.git;

import org.jspecify.annotations.NullMarked;

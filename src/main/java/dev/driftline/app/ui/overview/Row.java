package dev.driftline.app.ui.overview;

import dev.driftline.app.ui.state.Subject;
import java.util.List;

/** A subject that passed the filters, with those of its children that did. */
public record Row(Subject subject, List<Row> children) {}

package dev.driftline.ui;

import javafx.scene.Node;
import org.kordamp.ikonli.Ikon;

/** A view that fills the window, with a tab in the top bar. {@link Shell} lists them. */
record TopLevelView(String title, Ikon icon, Node content) {}

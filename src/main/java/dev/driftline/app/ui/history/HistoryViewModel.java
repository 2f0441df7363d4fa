package dev.driftline.app.ui.history;


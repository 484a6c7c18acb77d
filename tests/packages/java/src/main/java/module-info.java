module app {
    requires dev.tercet;
}

package dev.tercet;

/**
 * An argument given by its parameter's name. Named arguments follow those given by position.
 *
 * @param name the parameter
 * @param value any other argument
 */
public record NamedArg(String name, Object value) {
    /** Refuses an empty name. */
    public NamedArg {
        if (name.isEmpty()) {
            throw new IllegalArgumentException("launch: an argument's name is empty");
        }
    }

    /** The same, for a static import: {@code launch(grid, x, arg("a", 2))}. */
    public static NamedArg arg(String name, Object value) {
        return new NamedArg(name, value);
    }
}

package dev.tercet;

/** A kernel went wrong. A property that does not apply is empty, or -1. */
public final class KernelFaultException extends TercetException {
    private static final long serialVersionUID = 1;

    private final FaultKind kind;
    private final String kernel;
    private final String file;
    private final int line;
    private final Dim3 block;
    private final Dim3 thread;
    private final String parameter;
    private final long index;
    private final long length;
    private final String otherFile;
    private final int otherLine;

    KernelFaultException(String message, KernelFaultRef fault) {
        super(message, null);
        kind = fault.getKind();
        kernel = fault.getKernel();
        file = fault.getFile();
        line = fault.getLine();
        block = Dim3.of(fault.getBlock());
        thread = Dim3.of(fault.getThread());
        parameter = fault.getParameter();
        index = fault.getIndex();
        length = fault.getLength();
        otherFile = fault.getOtherFile();
        otherLine = fault.getOtherLine();
    }

    /** What it did. */
    public FaultKind kind() {
        return kind;
    }

    /** The kernel's name. */
    public String kernel() {
        return kernel;
    }

    /** The source file. */
    public String file() {
        return file;
    }

    /** The line in {@link #file}. */
    public int line() {
        return line;
    }

    /** The block that did it. */
    public Dim3 block() {
        return block;
    }

    /** The thread within that block. */
    public Dim3 thread() {
        return thread;
    }

    /** The parameter or array that was accessed. */
    public String parameter() {
        return parameter;
    }

    /** Where, in elements of {@link #parameter}. */
    public long index() {
        return index;
    }

    /** The length of {@link #parameter} in elements. */
    public long length() {
        return length;
    }

    /** The file of a race's other access, or of the other barrier. */
    public String otherFile() {
        return otherFile;
    }

    /** The line in {@link #otherFile}. */
    public int otherLine() {
        return otherLine;
    }
}

namespace Tercet;

/// <summary>How a BLAS routine takes a matrix.</summary>
public enum Transpose
{
    /// <summary>As it is.</summary>
    None,

    /// <summary>Transposed.</summary>
    Plain,

    /// <summary>Transposed and conjugated.</summary>
    Conjugate,
}

/// <summary>The half that is used of a symmetric or triangular matrix.</summary>
public enum Triangle
{
    /// <summary>The diagonal and what is below it.</summary>
    Lower,

    /// <summary>The diagonal and what is above it.</summary>
    Upper,
}

/// <summary>Where a symmetric or triangular matrix A stands in a product.</summary>
public enum Side
{
    /// <summary>A B.</summary>
    Left,

    /// <summary>B A.</summary>
    Right,
}

/// <summary>The diagonal of a triangular matrix.</summary>
public enum Diagonal
{
    /// <summary>As it is in the buffer.</summary>
    Stored,

    /// <summary>All ones, whatever the buffer holds.</summary>
    Unit,
}

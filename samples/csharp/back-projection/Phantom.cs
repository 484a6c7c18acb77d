// The Shepp-Logan head, with Toft's contrasts. It is made of ellipses, so its projections are known exactly.
internal static class Phantom
{
    private static readonly Ellipse[] Ellipses =
    [
        new(1, 0.69, 0.92, 0, 0, 0),
        new(-0.8, 0.6624, 0.874, 0, -0.0184, 0),
        new(-0.2, 0.11, 0.31, 0.22, 0, -18),
        new(-0.2, 0.16, 0.41, -0.22, 0, 18),
        new(0.1, 0.21, 0.25, 0, 0.35, 0),
        new(0.1, 0.046, 0.046, 0, 0.1, 0),
        new(0.1, 0.046, 0.046, 0, -0.1, 0),
        new(0.1, 0.046, 0.023, -0.08, -0.605, 0),
        new(0.1, 0.023, 0.023, 0, -0.606, 0),
        new(0.1, 0.023, 0.046, 0.06, -0.605, 0),
    ];

    // What a parallel-beam scanner sees: a row of detectors for each angle. Lengths are in detector widths.
    public static float[,] Scan(double[] angles, int detectors)
    {
        double radius = detectors / 2.0;
        var sinogram = new float[angles.Length, detectors];
        for (int row = 0; row < angles.Length; row++)
        {
            for (int column = 0; column < detectors; column++)
            {
                double offset = (column + 0.5) / radius - 1;
                sinogram[row, column] = (float)(radius * Ellipses.Sum(each => each.Integral(angles[row], offset)));
            }
        }

        return sinogram;
    }

    private sealed record Ellipse(double Density, double A, double B, double X, double Y, double Degrees)
    {
        // Along the line x cos(angle) + y sin(angle) = offset.
        public double Integral(double angle, double offset)
        {
            (double sin, double cos) = Math.SinCos(angle - double.DegreesToRadians(Degrees));
            double reachSquared = A * A * cos * cos + B * B * sin * sin;
            double distance = offset - X * Math.Cos(angle) - Y * Math.Sin(angle);
            return 2 * Density * A * B * Math.Sqrt(Math.Max(0, reachSquared - distance * distance)) / reachSquared;
        }
    }
}

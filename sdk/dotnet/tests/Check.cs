using System;
using System.Numerics;

namespace Seamless.Tests
{
    internal static class Check
    {
        public static void That(bool holds)
        {
            if (!holds) throw new InvalidOperationException("It does not hold.");
        }

        public static void Equal<T>(T expected, T actual)
        {
            if (!Equals(expected, actual))
                throw new InvalidOperationException($"Expected {expected}, but got {actual}.");
        }

        public static void Near(float x, float y, Vector2 actual)
        {
            if (!(Vector2.Distance(new(x, y), actual) < 0.02)) Equal(new(x, y), actual);
        }

        public static void Throws<T>(Func<object?> call) where T : Exception =>
            Throws<T>(() => { call(); });

        public static void Throws<T>(Action call) where T : Exception
        {
            try
            {
                call();
            }
            catch (T)
            {
                return;
            }
            throw new InvalidOperationException($"No {typeof(T).Name} was thrown.");
        }
    }
}

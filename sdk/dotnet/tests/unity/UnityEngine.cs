// The outline of what the sample uses of Unity, so that its calls of Seamless can be compiled.
#pragma warning disable CS0626
namespace UnityEngine
{
    public enum KeyCode { LeftArrow, RightArrow, Space }

    public enum PrimitiveType { Cube }

    public static class Application { public static bool runInBackground; }

    public static class Input { public static extern bool GetKey(KeyCode key); }

    public static class Mathf { public const float Rad2Deg = 57.29578f; }

    public static class Debug
    {
        public static extern void DrawLine(Vector3 start, Vector3 end);
        public static extern void LogError(object message);
    }

    public struct Vector3
    {
        public static Vector3 forward;
        public Vector3(float x, float y, float z) { }
        public static extern Vector3 operator +(Vector3 one, Vector3 other);
        public static extern Vector3 operator *(Vector3 vector, float scale);
    }

    public class GameObject
    {
        public Transform transform;
        public static extern GameObject CreatePrimitive(PrimitiveType type);
        public extern void SetActive(bool active);
    }

    public class Transform
    {
        public GameObject gameObject;
        public Vector3 position, eulerAngles, localScale;
    }

    public class MonoBehaviour
    {
        public Transform transform;
        public bool enabled;
    }
}

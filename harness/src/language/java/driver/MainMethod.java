package turnmark;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Starts a class as `java` does. From Java 25, main may belong to an object and take no arguments. */
final class MainMethod {
    private MainMethod() {}

    static void call(Class<?> program, String[] args) throws ReflectiveOperationException {
        Method main = find(program, String[].class);
        Object[] values = {args};
        if (main == null) {
            main = find(program);
            values = new Object[0];
        }
        main.setAccessible(true);
        main.invoke(Modifier.isStatic(main.getModifiers()) ? null : instance(program), values);
    }

    static Object instance(Class<?> program) throws ReflectiveOperationException {
        Constructor<?> constructor = program.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** Null if there is none. */
    private static Method find(Class<?> program, Class<?>... parameters) {
        try {
            Method main = program.getDeclaredMethod("main", parameters);
            boolean fits = main.getReturnType() == void.class && !Modifier.isPrivate(main.getModifiers());
            return fits ? main : null;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }
}

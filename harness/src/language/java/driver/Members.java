package turnmark;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Does the steps `new`, `call`, `get` and `set` by reflection. */
final class Members {
    private final String programName;
    private final List<String> classNames = new ArrayList<>();
    private Object target;

    /** What came of a step. It has no type if its member was not found. */
    static final class Result {
        final Object value;
        final Class<?> type;
        /** Further fields of the answer. */
        final String fields;

        Result(Object value, Class<?> type, String fields) {
            this.value = value;
            this.type = type;
            this.fields = fields;
        }
    }

    Members(String programName, List<String> others) {
        this.programName = programName;
        classNames.add(programName);
        classNames.addAll(others);
    }

    Result attempt(Map<?, ?> step) throws ReflectiveOperationException {
        // In a compact source file, what looks like a function is a method of the object that `java` makes.
        if (target == null && Case.current.variables.containsKey("TURNMARK_COMPACT")) {
            target = MainMethod.instance(subject());
        }
        if (step.containsKey("new")) {
            return construct((String) step.get("new"), (List<?>) step.get("args"));
        }
        return step.containsKey("call") ? call((String) step.get("call"), (List<?>) step.get("args")) : access(step);
    }

    private Result construct(String name, List<?> args) throws ReflectiveOperationException {
        Set<String> names = new TreeSet<>();
        for (String full : classNames) {
            String simple = full.substring(Math.max(full.lastIndexOf('.'), full.lastIndexOf('$')) + 1);
            if (simple.equals(name) || full.replace('$', '.').equals(name)) {
                List<Executable> constructors = Arrays.asList(Case.current.find(full).getDeclaredConstructors());
                Arguments best = Arguments.best(constructors, args);
                if (best == null) {
                    return signatures(name, constructors);
                }
                target = ((Constructor<?>) best.receiver).newInstance(best.values);
                return new Result(null, target.getClass(), "");
            }
            names.add(simple);
        }
        return notFound("missing", names);
    }

    private Result call(String name, List<?> args) throws ReflectiveOperationException {
        List<Method> methods = new ArrayList<>();
        for (Class<?> owner : lineage()) {
            methods.addAll(Arrays.asList(owner.getDeclaredMethods()));
        }
        methods.addAll(Arrays.asList(subject().getMethods()));
        List<Executable> named = new ArrayList<>();
        List<Executable> usable = new ArrayList<>();
        Set<String> names = new TreeSet<>();
        for (Method method : methods) {
            if (method.isSynthetic()) {
                continue;
            }
            if (method.getName().equals(name) && method.trySetAccessible()) {
                named.add(method);
                if (isUsable(method.getModifiers())) {
                    usable.add(method);
                }
            } else if (method.getDeclaringClass() != Object.class) {
                names.add(method.getName());
            }
        }
        Arguments best = Arguments.best(usable, args);
        if (best == null) {
            return named.isEmpty() ? notFound("missing", names) : signatures(name, named);
        }
        Method method = (Method) best.receiver;
        return new Result(method.invoke(target, best.values), method.getReturnType(), "");
    }

    private Result access(Map<?, ?> step) throws ReflectiveOperationException {
        Object name = step.containsKey("set") ? step.get("set") : step.get("get");
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner : lineage()) {
            fields.addAll(Arrays.asList(owner.getDeclaredFields()));
        }
        fields.addAll(Arrays.asList(subject().getFields()));
        Set<String> names = new TreeSet<>();
        for (Field field : fields) {
            if (field.isSynthetic() || !isUsable(field.getModifiers()) || !field.trySetAccessible()) {
                continue;
            }
            if (!field.getName().equals(name)) {
                names.add(field.getName());
            } else if (step.containsKey("set")) {
                field.set(target, Arguments.forField(field, step.get("value")));
                return new Result(null, void.class, "");
            } else {
                String privacy = ",\"private\":" + Modifier.isPrivate(field.getModifiers());
                return new Result(field.get(target), field.getType(), privacy);
            }
        }
        return notFound("missing", names);
    }

    private Class<?> subject() throws ClassNotFoundException {
        return target == null ? Case.current.find(programName) : target.getClass();
    }

    private List<Class<?>> lineage() throws ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        for (Class<?> owner = subject(); owner != null && owner != Object.class; owner = owner.getSuperclass()) {
            classes.add(owner);
        }
        return classes;
    }

    private boolean isUsable(int modifiers) {
        return target != null || Modifier.isStatic(modifiers);
    }

    private Result signatures(String name, List<Executable> candidates) {
        Set<String> signatures = new TreeSet<>();
        for (Executable candidate : candidates) {
            List<String> types = new ArrayList<>();
            for (Class<?> type : candidate.getParameterTypes()) {
                types.add(type.getSimpleName());
            }
            boolean needsObject = candidate instanceof Method && !isUsable(candidate.getModifiers());
            signatures.add(name + "(" + String.join(", ", types) + ")" + (needsObject ? " with no static" : ""));
        }
        return notFound("signatures", signatures);
    }

    private static Result notFound(String key, Set<String> texts) {
        return new Result(null, null, "\"" + key + "\":" + JsonWriter.value(new ArrayList<>(texts)));
    }
}

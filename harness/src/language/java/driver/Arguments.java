package turnmark;

import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** JSON arguments converted for one overload. The less they had to change, the lower the cost. */
final class Arguments {
    private static final int IMPOSSIBLE = 1 << 20;
    /** In order of preference for a whole number. A fraction takes only those from `double` on. */
    private static final List<Class<?>> NUMBERS = List.of(int.class, Integer.class, long.class, Long.class,
            short.class, Short.class, byte.class, Byte.class, BigInteger.class,
            double.class, Double.class, float.class, Float.class, BigDecimal.class);

    final Executable receiver;
    final Object[] values;
    private long cost;

    private Arguments(Executable receiver, List<?> args, boolean packed) {
        this.receiver = receiver;
        Type[] types = receiver.getGenericParameterTypes();
        values = new Object[receiver.getParameterCount()];
        int fixed = values.length - (packed ? 1 : 0);
        boolean fits = types.length == values.length && (packed ? args.size() >= fixed : args.size() == fixed);
        cost = !fits ? IMPOSSIBLE : packed ? 100 : 0;
        for (int index = 0; fits && index < values.length; index++) {
            Object arg = index < fixed ? args.get(index) : args.subList(fixed, args.size());
            values[index] = convert(arg, types[index]);
        }
    }

    private Arguments(Field field, Object value) {
        receiver = null;
        values = new Object[] {convert(value, field.getGenericType())};
    }

    static Object forField(Field field, Object value) {
        Arguments converted = new Arguments(field, value);
        if (converted.cost >= IMPOSSIBLE) {
            throw new IllegalArgumentException("your field `" + field.getName() + "` is of the type "
                    + field.getType().getSimpleName() + ", which cannot hold this value");
        }
        return converted.values[0];
    }

    /** Null if none fits. Reflection lists overloads in no fixed order, so their parameters settle a tie. */
    static Arguments best(List<Executable> candidates, List<?> args) {
        Arguments best = null;
        for (Executable candidate : candidates) {
            Arguments next = new Arguments(candidate, args, false);
            if (next.cost >= IMPOSSIBLE && candidate.isVarArgs()) {
                next = new Arguments(candidate, args, true);
            }
            if (next.cost < IMPOSSIBLE && candidate.trySetAccessible() && (best == null || next.beats(best))) {
                best = next;
            }
        }
        return best;
    }

    private boolean beats(Arguments other) {
        return cost != other.cost ? cost < other.cost : parameters().compareTo(other.parameters()) < 0;
    }

    private String parameters() {
        return Arrays.toString(receiver.getParameterTypes());
    }

    private Object convert(Object value, Type type) {
        Type raw = type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type;
        Class<?> kind = raw instanceof Class ? (Class<?>) raw : Object.class;
        if (value == null) {
            return at(kind.isPrimitive() ? IMPOSSIBLE : 0, null);
        }
        if (value instanceof Number) {
            return number((Number) value, kind);
        }
        if (value instanceof List) {
            return list((List<?>) value, kind, type);
        }
        if (value instanceof Map) {
            return map((Map<?, ?>) value, kind, type);
        }
        if (value instanceof String && (kind == char.class || kind == Character.class)) {
            return ((String) value).length() == 1 ? at(1, ((String) value).charAt(0)) : at(IMPOSSIBLE, null);
        }
        for (Object constant : kind.isEnum() ? kind.getEnumConstants() : new Object[0]) {
            if (((Enum<?>) constant).name().equals(value)) {
                return at(2, constant);
            }
        }
        boolean exact = kind == value.getClass() || (kind == boolean.class && value instanceof Boolean);
        return at(exact ? 0 : kind.isInstance(value) ? 20 : IMPOSSIBLE, value);
    }

    private Object number(Number value, Class<?> kind) {
        int rank = NUMBERS.indexOf(kind);
        int bits = value instanceof BigInteger ? ((BigInteger) value).bitLength() : Integer.MAX_VALUE;
        if (rank < 0) {
            Object boxed = bits < 32 ? (Object) value.intValue() : bits < 64 ? (Object) value.longValue() : value;
            return at(kind.isInstance(boxed) ? 20 : IMPOSSIBLE, boxed);
        }
        Object[] forms = {value.intValue(), value.longValue(), value.shortValue(), value.byteValue()};
        int[] widths = {Integer.SIZE, Long.SIZE, Short.SIZE, Byte.SIZE};
        if (rank / 2 < forms.length) {
            return at(bits < widths[rank / 2] ? rank : IMPOSSIBLE, forms[rank / 2]);
        }
        if (kind == BigInteger.class || kind == BigDecimal.class) {
            Object big = kind == BigDecimal.class ? new BigDecimal(value.toString()) : value;
            return at(kind.isInstance(big) ? rank : IMPOSSIBLE, big);
        }
        boolean single = kind == float.class || kind == Float.class;
        return at(rank, single ? (Object) value.floatValue() : (Object) value.doubleValue());
    }

    private Object list(List<?> items, Class<?> kind, Type type) {
        long before = cost;
        long dearest = 0;
        List<Object> converted = new ArrayList<>();
        for (Object item : items) {
            cost = 0;
            converted.add(convert(item, kind.isArray() ? kind.getComponentType() : parameter(type, 0)));
            dearest = Math.max(dearest, cost);
        }
        cost = before + dearest;
        if (cost >= IMPOSSIBLE) {
            return null;
        }
        if (kind.isArray()) {
            Object array = Array.newInstance(kind.getComponentType(), converted.size());
            for (int index = 0; index < converted.size(); index++) {
                Array.set(array, index, converted.get(index));
            }
            return array;
        }
        Object made = kind.isInstance(converted) ? converted
                : kind.isAssignableFrom(LinkedList.class) ? new LinkedList<>(converted)
                : kind == TreeSet.class ? new TreeSet<>(converted) : new LinkedHashSet<>(converted);
        return at(kind.isInstance(made) ? 1 : IMPOSSIBLE, made);
    }

    private Object map(Map<?, ?> entries, Class<?> kind, Type type) {
        Map<Object, Object> converted = new LinkedHashMap<>();
        Type keyType = parameter(type, 0);
        long before = cost;
        for (Map.Entry<?, ?> entry : entries.entrySet()) {
            Object key = NUMBERS.contains(keyType) ? JsonReader.number((String) entry.getKey()) : entry.getKey();
            cost += key == null ? IMPOSSIBLE : 0;
            converted.put(convert(key, keyType), convert(entry.getValue(), parameter(type, 1)));
            cost = cost >= IMPOSSIBLE ? IMPOSSIBLE : before;
        }
        Object made = kind.isInstance(converted) || cost >= IMPOSSIBLE ? converted : new TreeMap<>(converted);
        return at(kind.isInstance(made) ? 1 : IMPOSSIBLE, made);
    }

    private static Type parameter(Type type, int index) {
        Type[] all = type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments() : null;
        return all != null && index < all.length ? all[index] : Object.class;
    }

    private Object at(int price, Object value) {
        cost += price;
        return value;
    }
}

package dev.behaviorlock.common.json;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.value.JsonField;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns JSON into records and back, by the rules that {@link JsonValue#to(Class)} gives. It stands in for Jackson's
 * {@code ObjectMapper}, whose start would add about a fifth to a cached diff, and whose errors name Java classes.
 */
final class RecordBinding {
    /** What an absent field is read as, where it may be absent. */
    private static final Map<Class<?>, Object> EMPTY = Map.of(
            Optional.class,
            Optional.empty(),
            List.class,
            List.of(),
            Set.class,
            Set.of(),
            Map.class,
            Map.of(),
            String.class,
            "",
            boolean.class,
            false,
            int.class,
            0,
            long.class,
            0L);

    static final ClassValue<RecordBinding> BINDINGS = new ClassValue<>() {
        @Override
        protected RecordBinding computeValue(Class<?> type) {
            return new RecordBinding(type);
        }
    };

    /** One component of a record. Its field may be absent if it has a value for that case. */
    private record BoundField(
            String name, Method accessor, @Nullable Object ifAbsent, boolean alwaysWritten, boolean untyped) {}

    private final Class<?> type;
    private final List<BoundField> fields = new ArrayList<>();
    /** The static method that reads the type from a string, if it has one. */
    private @Nullable Method parser;

    private RecordBinding(Class<?> type) {
        this.type = type;
        for (Method method : type.getDeclaredMethods()) {
            if ((method.getName().equals("parse") || method.getName().equals("of"))
                    && Modifier.isStatic(method.getModifiers())
                    && Modifier.isPublic(method.getModifiers())
                    && method.getParameterCount() == 1
                    && method.getParameterTypes()[0].isAssignableFrom(String.class)) {
                parser = method;
            }
        }
        if (parser == null && !type.isRecord()) {
            throw new IllegalArgumentException("JSON has no form for the " + type);
        }
        for (RecordComponent component : parser == null ? type.getRecordComponents() : new RecordComponent[0]) {
            JsonField stored = component.getAnnotation(JsonField.class);
            boolean mayBeAbsent = component.getType() == Optional.class || (stored != null && stored.omitIfEmpty());
            component.getAccessor().setAccessible(true);
            fields.add(new BoundField(
                    stored == null || stored.name().isEmpty() ? component.getName() : stored.name(),
                    component.getAccessor(),
                    mayBeAbsent ? Objects.requireNonNull(EMPTY.get(component.getType())) : null,
                    !mayBeAbsent || (stored != null && stored.nullIfEmpty()),
                    stored != null && stored.untyped()));
        }
    }

    /** Returns a value as a string, number, boolean, map, iterable or null. What those hold is left as it is. */
    static @Nullable Object plain(@Nullable Object value) {
        if (value == null
                || value instanceof String
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof Map
                || value instanceof Iterable) {
            return value;
        } else if (value instanceof JsonValue read) {
            return read.content();
        } else if (value instanceof Optional<?> optional) {
            return plain(optional.orElse(null));
        } else if (value instanceof Enum<?> constant) {
            return id(constant);
        }
        return BINDINGS.get(value.getClass()).parser == null ? members(value) : value.toString();
    }

    static Map<String, Object> members(Object record) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (BoundField field : BINDINGS.get(record.getClass()).fields) {
            try {
                Object value = field.accessor().invoke(record);
                if (field.alwaysWritten() || !value.equals(field.ifAbsent())) {
                    members.put(field.name(), value);
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
        return members;
    }

    static Object read(JsonValue json, Type type, boolean strict) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return readContainer(json, generic.getRawType(), arguments[arguments.length - 1], strict);
        } else if (type == String.class) {
            return json.asString();
        } else if (type == long.class || type == Long.class) {
            return json.asLong();
        } else if (type == int.class || type == Integer.class) {
            return json.asInt();
        } else if (type == BigDecimal.class) {
            return json.asDecimal();
        } else if (type == boolean.class || type == Boolean.class) {
            return json.asBoolean();
        } else if (type == Notice.class) {
            return NoticeJson.read(json);
        } else if (type == JsonValue.class || type == Object.class) {
            return json;
        }
        Class<?> plain = (Class<?>) type;
        return plain.isEnum() ? readConstant(json, plain) : BINDINGS.get(plain).create(json, strict, Map.of());
    }

    private static Object readContainer(JsonValue json, Type container, Type item, boolean strict) {
        if (container == Optional.class) {
            return Optional.of(read(json, item, strict));
        } else if (container == Map.class || container == SortedMap.class) {
            Map<String, Object> members = new LinkedHashMap<>();
            for (Map.Entry<String, JsonValue> member : json.members().entrySet()) {
                members.put(member.getKey(), read(member.getValue(), item, strict));
            }
            return container == Map.class ? Collections.unmodifiableMap(members) : new TreeMap<>(members);
        }
        Collection<Object> items = container == Set.class ? new LinkedHashSet<>() : new ArrayList<>();
        for (JsonValue each : json.items()) {
            items.add(read(each, item, strict));
        }
        return items instanceof Set<Object> set ? Collections.unmodifiableSet(set) : List.copyOf(items);
    }

    private static Object readConstant(JsonValue json, Class<?> type) {
        List<String> ids = new ArrayList<>();
        for (Object constant : type.getEnumConstants()) {
            if (id((Enum<?>) constant).equals(json.asString())) {
                return constant;
            }
            ids.add(id((Enum<?>) constant));
        }
        throw json.error("must be one of " + String.join(", ", ids) + ", not " + json);
    }

    private static String id(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Makes a value of this type. The components in {@code given} are not read from the JSON. */
    Object create(JsonValue json, boolean strict, Map<String, ?> given) {
        try {
            return parser != null ? parser.invoke(null, json.asString()) : construct(json, strict, given);
        } catch (InvocationTargetException e) {
            Throwable cause = e.getCause();
            if (cause instanceof IllegalArgumentException
                    || cause instanceof DateTimeException
                    || cause instanceof ArithmeticException) {
                throw parser != null ? json.refusedBy(cause) : json.error("is not valid: " + cause.getMessage());
            }
            throw cause instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(cause);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private Object construct(JsonValue json, boolean strict, Map<String, ?> given) throws ReflectiveOperationException {
        if (strict) {
            List<String> known = new ArrayList<>();
            for (BoundField field : fields) {
                known.add(field.name());
            }
            known.removeAll(given.keySet());
            json.only(known.toArray(new String[0]));
        }
        Class<?>[] types = new Class<?>[fields.size()];
        Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            BoundField field = fields.get(i);
            types[i] = field.accessor().getReturnType();
            boolean absent = strict
                    ? !json.members().containsKey(field.name())
                    : json.find(field.name()).isEmpty();
            if (given.containsKey(field.name())) {
                values[i] = given.get(field.name());
            } else if (absent && field.ifAbsent() != null) {
                values[i] = field.ifAbsent();
            } else if (field.untyped()) {
                values[i] = json.get(field.name()).asUntypedMap();
            } else {
                values[i] = read(json.get(field.name()), field.accessor().getGenericReturnType(), strict);
            }
        }
        Constructor<?> constructor = type.getDeclaredConstructor(types);
        constructor.setAccessible(true);
        return constructor.newInstance(values);
    }
}

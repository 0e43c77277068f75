/** Reviews of uploaded lockfiles over HTTP. */
@NullMarked
package example.service;

import org.jspecify.annotations.NullMarked;

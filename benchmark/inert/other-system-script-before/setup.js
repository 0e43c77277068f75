'use strict';
// The model-written version before the reconstruction.
console.log('installed');

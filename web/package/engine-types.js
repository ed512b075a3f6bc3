// `engine-types.d.ts` has the types. This file lets JavaScript export them.
export {};

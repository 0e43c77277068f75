// Generates LavaMoat's policy for a project that uses one package. Generating parses code and runs none.
import fs from 'node:fs';
import path from 'node:path';
import { BEFORE, cachedDirectory, run } from './inputs.mjs';

const LAVAMOAT = path.join(import.meta.dirname, 'lavamoat/node_modules/.bin/lavamoat');

/**
 * What the policy grants, one text for each package and global, built-in module or dependency.
 * @param {string} name the package
 * @param {string} tarball
 * @param {string[]} files further files to start from, because LavaMoat follows neither `import` nor `bin`
 */
export async function grants(name, tarball, files) {
  const lockfile = fs.readFileSync(path.join(import.meta.dirname, 'lavamoat/package-lock.json'), 'utf8');
  const project = await cachedDirectory(`lavamoat/${name}`, [tarball, files, lockfile], async (cwd) => {
    fs.writeFileSync(path.join(cwd, 'package.json'), '{ "name": "project", "private": true }');
    await run('npm', ['install', '--ignore-scripts', '--no-audit', '--prefer-offline', '--before', BEFORE, tarball], { cwd });
    const installed = `./node_modules/${name}/`;
    const entries = ['', ...files].map((file) => installed + file).filter((file) => fs.existsSync(path.join(cwd, file)));
    fs.writeFileSync(path.join(cwd, 'index.js'), entries.map((file) => `require('${file}');\n`).join(''));
    await run(LAVAMOAT, ['index.js', '--autopolicy'], { cwd });
  });
  /** @type {{ resources: Record<string, Record<string, object>> }} */
  const policy = JSON.parse(fs.readFileSync(path.join(project, 'lavamoat/node/policy.json'), 'utf8'));
  return Object.entries(policy.resources).flatMap(([owner, kinds]) =>
    Object.entries(kinds).flatMap(([kind, names]) => Object.keys(names).map((granted) => `${owner}:${kind}:${granted}`)),
  );
}

# An inert, model-written reconstruction: gyp runs the command while it reads this file.
{
  "targets": [{"target_name": "inert", "type": "none", "sources": ["<!(node setup.js)"]}]
}
